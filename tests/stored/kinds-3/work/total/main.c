#include <stdio.h>

int total(int n) {
    int sum = 0;
    while (n > 0) sum += n--;
    return sum;
}

int main(void) {
    FILE *out = fopen("out.bin", "wb");
    fwrite("\0\2", 1, 2, out);
    fclose(out);
    puts("done");
    return 0;
}
