! grep -n -f banned.txt ./*.c
