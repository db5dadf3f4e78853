/* Preloaded into the bot. While a file called "stalled" is in its folder, syncs wait; while one called "full" is,
 * writes to the database fail. */
#define _GNU_SOURCE
#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

int fdatasync(int file) {
    while (access("stalled", F_OK) == 0) {
        usleep(5000);
    }
    return syscall(SYS_fdatasync, file);
}

ssize_t pwrite64(int file, const void *bytes, size_t count, off64_t offset) {
    if (access("full", F_OK) == 0) {
        errno = ENOSPC;
        return -1;
    }
    return syscall(SYS_pwrite64, file, bytes, count, offset);
}
