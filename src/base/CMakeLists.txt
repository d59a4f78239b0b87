freqbound_layer(base warm fmt::fmt plain::flint plain::gmp Threads::Threads unordered_dense::unordered_dense)
