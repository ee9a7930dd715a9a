#pragma once

#define MINIATURE_FACTOR 2
