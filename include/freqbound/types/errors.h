#pragma once

#include <stdexcept>

#include "freqbound/types/export.h"

namespace freqbound {

/// The base of every failure that the library reports. The message is written for the user.
class FREQBOUND_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A bad file, formula or option. The command exits with 2.
class FREQBOUND_API InputError : public Error {
 public:
  using Error::Error;
};

/// A file could not be opened, read or written. The command exits with 2.
class FREQBOUND_API FileError : public InputError {
 public:
  using InputError::InputError;
};

/// No data set fits the facts, so there is no interval to give. The command exits with 1.
class FREQBOUND_API InconsistentError : public Error {
 public:
  using Error::Error;
};

/// The run met a limit or an interrupt before it had a result. The command exits with 3.
class FREQBOUND_API StoppedError : public Error {
 public:
  using Error::Error;
};

}  // namespace freqbound
