// No C library header is included, so that names such as y1 and index stay free.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Go allows what these warn of; indices are checked when the program runs.
#define GO_PRAGMA(text) _Pragma(#text)
#define GO_ALLOW(warning) GO_PRAGMA(GCC diagnostic ignored #warning)
#ifdef __clang__
GO_ALLOW(-Weverything)
// Go rounds each product before it adds.
_Pragma("STDC FP_CONTRACT OFF")
#else
GO_ALLOW(-Wpragmas) GO_ALLOW(-Wunused-function) GO_ALLOW(-Wunused-parameter) GO_ALLOW(-Wunused-variable)
GO_ALLOW(-Wunused-but-set-parameter) GO_ALLOW(-Wunused-but-set-variable) GO_ALLOW(-Wstrict-overflow)
GO_ALLOW(-Wsign-compare) GO_ALLOW(-Wmisleading-indentation) GO_ALLOW(-Wtautological-compare) GO_ALLOW(-Winfinite-recursion)
GO_ALLOW(-Wbuiltin-declaration-mismatch) GO_ALLOW(-Wtype-limits) GO_ALLOW(-Wbool-compare) GO_ALLOW(-Waddress)
GO_ALLOW(-Warray-bounds) GO_ALLOW(-Wstringop-overflow) GO_ALLOW(-Wstringop-overread)
#endif

#ifdef __cplusplus
#define GO_AUTO auto
#define GO_LIBC extern "C"
#else
#define GO_AUTO __auto_type
#define GO_LIBC extern
#endif

typedef int8_t i8;
typedef int16_t i16;
typedef int32_t i32;
typedef int64_t i64;
typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef struct { const u8 *at; i64 len; } go_string;
typedef struct { u8 *at; i64 len, cap; } go_bytes;
