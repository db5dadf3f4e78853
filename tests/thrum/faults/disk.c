/* Preloaded into the bot. While a file called "stalled" is in its folder, syncs wait; while one called "full" is,
 * writes to the redo log fail. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

int fdatasync(int file) {
    while (access("stalled", F_OK) == 0) {
        usleep(5000);
    }
    return syscall(SYS_fdatasync, file);
}

ssize_t write(int file, const void *bytes, size_t count) {
    char link[32], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (access("full", F_OK) == 0 && readlink(link, path, sizeof path - 1) > 0 && strstr(path, "/store/redo")) {
        errno = ENOSPC;
        return -1;
    }
    return syscall(SYS_write, file, bytes, count);
}
