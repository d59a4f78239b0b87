#pragma once

namespace fb {

// Left alone, FLINT and GMP end the process when memory runs out. After this they throw std::bad_alloc. Call
// it before anything that can make a large number out of small ones; it loads both libraries.
void make_flint_throw();

}  // namespace fb
