#include "third_party/kernels/kernels.h"

extern "C" int scale(int value) { return MINIATURE_SCALE(value); }
