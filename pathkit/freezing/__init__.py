"""The hook for PyInstaller, which finds it through the `pyinstaller40` entry point."""

from pathlib import Path


def hook_folders() -> list[str]:
    """The folders in which PyInstaller should look for hooks."""
    return [str(Path(__file__).parent)]
