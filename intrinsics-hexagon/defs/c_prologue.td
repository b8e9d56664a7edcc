// What the C header starts with: HVX's types, and on a PC what clang would predefine.

defvar versions = [5, 55, 60, 62, 65, 66, 67, 68, 69, 71, 73, 75, 79, 81];

defvar CPrologue = [{
/* Sources for a PC may need `__hexagon__` too, so that does not tell. */
#ifdef __has_builtin
#if __has_builtin(__builtin_HEXAGON_A2_add)
#define INTRINSICS_HEXAGON_ON_DEVICE 1
#endif
#endif

/* This header stands in for three of clang's, which define the same names.
   With their guards set, hexagon_types.h and the SDK's headers may follow it. */
#ifdef __HEXAGON_PROTOS_H_
#error "include intrinsics_hexagon.h before hexagon_protos.h and hexagon_types.h"
#endif
#define __HEXAGON_PROTOS_H_ 1
#define _HVX_HEXAGON_PROTOS_H_ 1
#define _HEXAGON_CIRC_BREV_INTRINSICS_H_ 1

#ifdef INTRINSICS_HEXAGON_ON_DEVICE

#ifdef __HVX__
typedef long HVX_Vector __attribute__((__vector_size__(__HVX_LENGTH__), __aligned__(__HVX_LENGTH__)));
typedef long HVX_VectorPair __attribute__((__vector_size__(2 * __HVX_LENGTH__), __aligned__(2 * __HVX_LENGTH__)));
typedef long HVX_VectorPred __attribute__((__vector_size__(__HVX_LENGTH__), __aligned__(__HVX_LENGTH__)));
typedef long HVX_UVector __attribute__((__vector_size__(__HVX_LENGTH__), __aligned__(4)));
#endif

#else

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the model of Hexagon needs a little-endian machine"
#endif

/* With `__qdsp6__`, the user has given all of a processor's macros. Otherwise the PC stands for
   the version that is named, or the newest, with every extension. */
#ifndef __qdsp6__
#define __qdsp6__ 1
#ifndef __hexagon__
#define __hexagon__ 1
#endif
#if !defined __HEXAGON_ARCH__ && defined __HVX_ARCH__
#define __HEXAGON_ARCH__ __HVX_ARCH__
#elif !defined __HEXAGON_ARCH__
#define __HEXAGON_ARCH__ 81
#endif
#if __HEXAGON_ARCH__ >= 60
#ifndef __HVX__
#define __HVX__ 1
#endif
#ifndef __HVX_ARCH__
#define __HVX_ARCH__ __HEXAGON_ARCH__
#endif
#ifndef __HVX_LENGTH__
#define __HVX_LENGTH__ 128
#endif
#if __HVX_ARCH__ >= 68 && !defined __HVX_IEEE_FP__
#define __HVX_IEEE_FP__ 1
#endif
#endif
#if __HEXAGON_ARCH__ >= 67 && !defined __HEXAGON_AUDIO__
#define __HEXAGON_AUDIO__ 1
#endif
#endif

#if }] # !interleave(!foreach(version, versions,
        "__HEXAGON_ARCH__ == " # version # "\n#undef __HEXAGON_V" # version # "__\n#define __HEXAGON_V" # version # "__ 1"),
    "\n#elif ") # [{
#else
#error "__HEXAGON_ARCH__ and __HVX_ARCH__ must each be one of }] # !interleave(versions, ", ") # [{"
#endif

#ifdef __HVX__
#if __HVX_LENGTH__ != 64 && __HVX_LENGTH__ != 128
#error "__HVX_LENGTH__ must be 64 or 128"
#endif
#if __HVX_ARCH__ < 60 || __HVX_ARCH__ > 81
#error "__HVX_ARCH__ must be from 60 to 81"
#endif
/* No function that takes such a vector is built with other flags than its caller. */
#pragma GCC diagnostic ignored "-Wpsabi"
/* The device's `long` has 32 bits, and it loads an `HVX_UVector` from any byte. */
typedef int HVX_Vector __attribute__((__vector_size__(__HVX_LENGTH__), __aligned__(__HVX_LENGTH__)));
typedef int HVX_VectorPair __attribute__((__vector_size__(2 * __HVX_LENGTH__), __aligned__(2 * __HVX_LENGTH__)));
typedef int HVX_VectorPred __attribute__((__vector_size__(__HVX_LENGTH__), __aligned__(__HVX_LENGTH__)));
typedef int HVX_UVector __attribute__((__vector_size__(__HVX_LENGTH__), __aligned__(1)));
#endif

#endif
}];
