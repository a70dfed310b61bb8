cpdef scan(const unsigned char[::1] text, unsigned int[::1] gids)
