cpdef scan_csv(const unsigned char[::1] text, unsigned int[::1] gids)
cpdef count_tiles(const unsigned int[::1] gids, int[::1] counts)
cpdef look_up(const unsigned int[::1] gids, const unsigned int[::1] table, unsigned int[::1] values)
