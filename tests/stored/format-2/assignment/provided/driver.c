#include <stdio.h>
double half(int n);
int main(int count, char **words) {
    int n;
    while (scanf("%d", &n) == 1) printf("Half is %f\n", half(n));
    if (count > 1) fputs("done\n", fopen(words[1], "w"));
    return 0;
}
