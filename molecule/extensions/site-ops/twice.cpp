#include "standard.h"

extern "C" double twice(double value) { return FACTOR * value; }
