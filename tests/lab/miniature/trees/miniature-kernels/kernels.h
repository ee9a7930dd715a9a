#pragma once

#include "third_party/constants/constants.h"

#define MINIATURE_SCALE(value) ((value) * MINIATURE_FACTOR)
