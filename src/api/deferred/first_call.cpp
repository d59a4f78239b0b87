// Loading the solvers and decoders takes longer than a small job, and most jobs need few of them. So a call
// to one goes through a stub (see cmake/defer_libraries.py), which lands here the first time. x86-64 Linux
// only.
#include <dlfcn.h>

#include <atomic>
#include <new>
#include <stdexcept>

#include "base/errors.h"

namespace fb {

// The stubs lay these out.
struct DeferredFunction {
  std::atomic<void*> address;
  const char* name;
  const char* library;
};

extern "C" [[gnu::used]] void* fb_bind_deferred(DeferredFunction& function) {
  void* const library = dlopen(function.library, RTLD_LAZY | RTLD_LOCAL);
  void* const address = library != nullptr ? dlsym(library, function.name) : nullptr;
  if (address == nullptr) {
    // dlopen does not say when memory is what it lacked. If so, asking for as much throws std::bad_alloc.
    constexpr std::size_t kMoreThanAnyLibrary = std::size_t{128} << 20;
    ::operator delete(::operator new(kMoreThanAnyLibrary));
    // NOLINTNEXTLINE(concurrency-mt-unsafe): glibc keeps the message by thread
    fail<std::runtime_error>("freqbound is not installed whole: {}", dlerror());
  }
  function.address = address;
  return address;
}

// Binds the function in r11, keeping every register that can hold an argument, and then jumps to it.
asm(R"(
  .pushsection .text
  .globl fb_first_call
  .hidden fb_first_call
fb_first_call:
  .cfi_startproc
  .irp register, rax, rdi, rsi, rdx, rcx, r8, r9
  push %\register
  .cfi_adjust_cfa_offset 8
  .endr
  sub $128, %rsp
  .cfi_adjust_cfa_offset 128
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
  movups %xmm\n, 16 * \n(%rsp)
  .endr
  mov %r11, %rdi
  call fb_bind_deferred
  mov %rax, %r11
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
  movups 16 * \n(%rsp), %xmm\n
  .endr
  add $128, %rsp
  .cfi_adjust_cfa_offset -128
  .irp register, r9, r8, rcx, rdx, rsi, rdi, rax
  pop %\register
  .cfi_adjust_cfa_offset -8
  .endr
  jmp *%r11
  .cfi_endproc
  .popsection
)");

}  // namespace fb
