# The build type Sanitize, set up to compile fast.
set(FREQBOUND_SANITIZERS "address,undefined" CACHE STRING "What the build type Sanitize passes to -fsanitize")
add_compile_options(-Og -g1 -fsanitize=${FREQBOUND_SANITIZERS} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=${FREQBOUND_SANITIZERS})
