// No C library header is included, so that names such as y1 and index stay free.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct { const u8 *at; i64 len; } go_string;

typedef struct { u8 *at; i64 len, cap; } go_bytes;

// Go rounds each product before it adds.
#define GO_FLOATS
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#endif

#ifdef __cplusplus
#define GO_AUTO auto
#else
#define GO_AUTO __auto_type
#endif

#ifdef __cplusplus
#define GO_LIBC extern "C"
#else
#define GO_LIBC extern
#endif
