freqbound_layer(base fmt::fmt plain::flint plain::gmp TBB::tbb unordered_dense::unordered_dense)
