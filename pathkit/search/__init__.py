"""Search algorithms that know no domain: the best-first loop, IDA*, and their results."""
