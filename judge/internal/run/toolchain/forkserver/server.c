// The fork server for C, C++ and Rust. It compiles as C and as C++. It is loaded
// into the program itself, ahead of the program's initialisers, and forks there
// for each case. It speaks the frames of package wire, and leaves the heap alone.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { FINISHED, CRASHED, ABANDONED };
enum { LARGEST_FRAME = 256 << 20, LARGEST_OUTPUT = 8 << 20, STDERR_KEPT = 1024 };
enum { BATCH_BYTES = 1 << 20, BATCH_NANOSECONDS = 50000000 };

static char *request, *reply; // the next byte of each frame

static uint64_t take(void) {
	uint64_t value = 0;
	for (int shift = 0;; shift += 7) {
		value |= (uint64_t)(*request & 127) << shift;
		if (!(*request++ & 128)) return value;
	}
}

static char *take_bytes(size_t *size) {
	*size = take();
	return (request += *size) - *size;
}

// take_string moves a string back over its length, to make room for a NUL.
static char *take_string(void) {
	size_t size;
	char *text = take_bytes(&size) - 1;
	memmove(text, text + 1, size);
	text[size] = 0;
	return text;
}

static void put(uint64_t value) {
	for (; value > 127; value >>= 7) *reply++ = (char)(value | 128);
	*reply++ = (char)value;
}

// put_stream sends the start of what a case wrote, and empties the stream.
static void put_stream(int fd, off_t most) {
	off_t written = lseek(fd, 0, SEEK_END), size = written < most ? written : most;
	put(size);
	if (written && (pread(fd, reply, size, 0) != size || ftruncate(fd, 0) || lseek(fd, 0, SEEK_SET))) _exit(1);
	reply += size;
}

// fill cuts a file only after writing it, since some file systems flush one that was emptied.
static void fill(int fd) {
	size_t size;
	char *content = take_bytes(&size);
	if (pwrite(fd, content, size, 0) != (ssize_t)size || ftruncate(fd, size) || lseek(fd, 0, SEEK_SET)) _exit(1);
}

static void receive(int fd, char *to, size_t size) {
	for (ssize_t got; size > 0; to += got, size -= got)
		if ((got = read(fd, to, size)) <= 0) _exit(0);
}

static void send_all(int fd, const char *from, size_t size) {
	for (ssize_t sent; size > 0; from += sent, size -= sent)
		if ((sent = write(fd, from, size)) <= 0) _exit(0);
}

static int64_t now(void) {
	struct timespec time;
	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static char *reserve(size_t size) {
	return (char *)mmap(0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
}

static void replace_by_file(int fd) {
#ifdef MFD_CLOEXEC
	int file = memfd_create("stream", 0);
#else
	char name[] = "streamXXXXXX";
	int file = mkstemp(name);
	unlink(name);
#endif
	if (dup2(file, fd) < 0) _exit(1);
	close(file);
}

// put_file sends the file that a case was to write, and deletes it.
static void put_file(const char *name) {
	int fd = open(name, O_RDWR);
	if (fd < 0) put(0);
	else unlink(name), put_stream(fd, LARGEST_OUTPUT), close(fd);
}

// prepare sets up the next request, and returns the name of that file. The number of arguments was fixed at the start.
static char *prepare(int argc, char **argv) {
	int count = 1;
	char *first = take_string();
	if (*first && count < argc) argv[count++] = first;
	fill(0);
	take(); // draws are neither recorded nor replayed
	for (uint64_t numbers = 3 * take(); numbers > 0; numbers--) take();
	for (uint64_t more = take(); more > 0; more--, count++)
		if (count < argc) argv[count] = take_string();
		else _exit(1);
	if (count != argc) _exit(1);
	for (uint64_t files = take(); files > 0; files--) {
		int fd = open(take_string(), O_WRONLY | O_CREAT, 0666);
		fill(fd);
		close(fd);
	}
	return take_string();
}

// serve returns only in a child, which goes on to be the program.
__attribute__((constructor)) static void serve(int argc, char **argv) {
	unsetenv("LD_PRELOAD");
	unsetenv("DYLD_INSERT_LIBRARIES");
	int from_judge = dup(0), to_judge = dup(1);
	for (int fd = 0; fd < 3; fd++) replace_by_file(fd);
	struct rlimit largest = {LARGEST_OUTPUT, LARGEST_OUTPUT};
	setrlimit(RLIMIT_FSIZE, &largest);
	char *requests = reserve(LARGEST_FRAME), *replies = reserve(BATCH_BYTES + 3 * LARGEST_OUTPUT);
	for (;;) {
		uint32_t size;
		receive(from_judge, (char *)&size, sizeof size);
		if (size > LARGEST_FRAME) _exit(1);
		receive(from_judge, request = requests, size);
		reply = replies + sizeof size;
		long peak = 0;
		for (int64_t began = now(); request < requests + size && reply - replies < BATCH_BYTES && now() - began < BATCH_NANOSECONDS;) {
			char *wanted = prepare(argc, argv);
			int64_t forked = now();
			pid_t child = fork();
			if (child == 0) {
				close(from_judge);
				close(to_judge);
				return;
			}
			int status;
			struct rusage used;
			if (child < 0 || wait4(child, &status, 0, &used) < 0) _exit(1);
			if (used.ru_maxrss > peak) peak = used.ru_maxrss;
			put(1 + (lseek(1, 0, SEEK_END) >= LARGEST_OUTPUT || (WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ) ? ABANDONED : status ? CRASHED : FINISHED));
			put(now() - forked);
			put_stream(1, LARGEST_OUTPUT);
			put(0); // draws
			put(WIFEXITED(status) ? WEXITSTATUS(status) : 0);
			put_stream(2, STDERR_KEPT);
			put_file(wanted);
		}
#ifdef __APPLE__
		peak /= 1024;
#endif
		put(0);
		put(peak);
		size = (uint32_t)(reply - replies - sizeof size);
		memcpy(replies, &size, sizeof size);
		send_all(to_judge, replies, reply - replies);
	}
}
