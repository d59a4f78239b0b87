#pragma once

// Marks what the shared library exports; all else is hidden.
#define FREQBOUND_API __attribute__((visibility("default")))
