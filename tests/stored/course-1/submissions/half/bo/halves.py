def half(n):
    for k in range(n):  # TODO
        if k * 2 >= n:
            return k
