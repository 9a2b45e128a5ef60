def half(n):
    return n >> 1
