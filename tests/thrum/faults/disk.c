/* Preloaded into the bot, to make its disk misbehave or to record all that it does to it.
 *
 * While a file called "stalled" is in the bot's folder, syncs wait; while one called "unreadable"
 * is, reads of the archive wait; while one called "full" is, writes to the redo log fail.
 *
 * With TRACE naming a file, each change under THRUM_DATA_DIR, each sync and all standard output are
 * added to it in the order that they happened: a letter, a number, a path with a zero after it, a
 * length, and that many bytes. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#define PATH 4096

static pthread_mutex_t order = PTHREAD_MUTEX_INITIALIZER;

static void path_of(int file, char *path) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    ssize_t length = readlink(link, path, PATH - 1);
    path[length < 0 ? 0 : length] = 0;
}

static int is_traced(const char *path) {
    const char *data = getenv("THRUM_DATA_DIR");
    return getenv("TRACE") && strncmp(path, data, strlen(data)) == 0;
}

/* Each traced call is made between these two, so that the trace has the true order. */
static void begin(int traced) {
    if (traced) pthread_mutex_lock(&order);
}

static long end(int traced, long result, char kind, uint64_t number, const char *path,
                const void *bytes, uint64_t count) {
    if (!traced) return result;
    int error = errno;
    if (result >= 0) {
        int trace = syscall(SYS_openat, AT_FDCWD, getenv("TRACE"), O_WRONLY | O_CREAT | O_APPEND, 0600);
        struct iovec parts[] = {
            {&kind, 1}, {&number, 8}, {(void *)path, strlen(path) + 1}, {&count, 8}, {(void *)bytes, count},
        };
        syscall(SYS_writev, trace, parts, 5);
        close(trace);
    }
    pthread_mutex_unlock(&order);
    errno = error;
    return result;
}

static void wait_while(const char *flag) {
    while (access(flag, F_OK) == 0) usleep(5000);
}

static int sync_with(long call, int file) {
    char path[PATH];
    path_of(file, path);
    int traced = is_traced(path);
    begin(traced);
    return end(traced, syscall(call, file), 'S', 0, path, 0, 0);
}

int fsync(int file) { return sync_with(SYS_fsync, file); }

int fdatasync(int file) {
    wait_while("stalled");
    return sync_with(SYS_fdatasync, file);
}

ssize_t pread64(int file, void *bytes, size_t count, off64_t offset) {
    char path[PATH];
    path_of(file, path);
    if (strstr(path, "/archive-")) wait_while("unreadable");
    return syscall(SYS_pread64, file, bytes, count, offset);
}

ssize_t pwrite64(int file, const void *bytes, size_t count, off64_t offset) {
    char path[PATH];
    path_of(file, path);
    if (strstr(path, "/redo-") && access("full", F_OK) == 0) {
        errno = ENOSPC;
        return -1;
    }
    int traced = is_traced(path);
    begin(traced);
    long written = syscall(SYS_pwrite64, file, bytes, count, offset);
    return end(traced, written, 'W', offset, path, bytes, written);
}

ssize_t write(int file, const void *bytes, size_t count) {
    char path[PATH];
    path_of(file, path);
    int is_output = file == STDOUT_FILENO;
    int traced = is_output ? getenv("TRACE") != 0 : is_traced(path);
    begin(traced);
    long written = syscall(SYS_write, file, bytes, count);
    uint64_t offset = traced && !is_output ? lseek(file, 0, SEEK_CUR) - written : 0;
    return end(traced, written, is_output ? 'O' : 'W', offset, path, bytes, written);
}

int ftruncate64(int file, off64_t length) {
    char path[PATH];
    path_of(file, path);
    int traced = is_traced(path);
    begin(traced);
    return end(traced, syscall(SYS_ftruncate, file, length), 'T', length, path, 0, 0);
}

int open64(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = flags & O_CREAT ? va_arg(rest, int) : 0600;
    va_end(rest);
    int traced = flags & O_CREAT && is_traced(path);
    begin(traced);
    return end(traced, syscall(SYS_openat, AT_FDCWD, path, flags, mode), 'C', (flags & O_TRUNC) != 0, path, 0, 0);
}

int mkdir(const char *path, mode_t mode) {
    int traced = is_traced(path);
    begin(traced);
    return end(traced, syscall(SYS_mkdirat, AT_FDCWD, path, mode), 'M', 0, path, 0, 0);
}

int rename(const char *from, const char *to) {
    int traced = is_traced(from);
    begin(traced);
    return end(traced, syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0), 'R', 0, from, to, strlen(to));
}

int unlinkat(int folder, const char *name, int flags) {
    char path[2 * PATH] = "";
    if (name[0] != '/') {
        path_of(folder, path);
        strcat(path, "/");
    }
    strcat(path, name);
    int traced = is_traced(path);
    begin(traced);
    return end(traced, syscall(SYS_unlinkat, folder, name, flags), 'U', 0, path, 0, 0);
}

int unlink(const char *path) { return unlinkat(AT_FDCWD, path, 0); }
