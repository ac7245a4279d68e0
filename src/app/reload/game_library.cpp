#include "game_library.hpp"

#include <weft/assets/files.hpp>

#include <cxxabi.h>
#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <optional>

namespace weft::detail {
namespace {

using Main = int (*)(int, char**);

Error loader_failure() {
    const std::string said = dlerror();
    constexpr std::string_view marker = "undefined symbol: ";
    const std::size_t at = said.find(marker);
    if (at == std::string::npos) return Error(said);
    std::string symbol = said.substr(at + marker.size());
    if (char* readable = abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)) {
        symbol = readable;
        std::free(readable);
    }
    return Error(concat(symbol, " is used but not defined"));
}

void* load_library(const char* path) {
    void* handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr) throw loader_failure();
    return handle;
}

Main main_of(void* handle) {
    void* found = dlsym(handle, "main");
    if (found == nullptr) throw Error("it has no main");
    return reinterpret_cast<Main>(found);
}

// A `main` with no parameters is called with two, as the C library calls it.
#ifdef __clang__
[[clang::no_sanitize("function")]]
#endif
int call_main(Main main, int argc, char** argv) {
    return main(argc, argv);
}

std::string what_was_thrown() {
    try {
        throw;
    } catch (const std::exception& error) {
        return error.what();
    } catch (...) {
        return "something that is not a std::exception was thrown";
    }
}

} // namespace

GameLibrary::GameLibrary(const std::filesystem::path& file)
    : copy_(memfd_create(file.filename().c_str(), MFD_CLOEXEC), "make room for the game's library") {
    const std::vector<std::byte> bytes = read_file(file).value();
    hash_ = hash_bytes(bytes);
    for (std::span<const std::byte> left = bytes; !left.empty();) {
        const ssize_t written = write(copy_.number(), left.data(), left.size());
        if (written < 0) throw system_failure("copy the game's library");
        left = left.subspan(static_cast<std::size_t>(written));
    }
}

std::string GameLibrary::path() const {
    return concat("/proc/", getpid(), "/fd/", copy_.number());
}

int GameLibrary::run(int argc, char** argv) {
    types_ = begin_type_generation([name = path()](const void* address) {
        Dl_info found{};
        return dladdr(address, &found) != 0 && name == found.dli_fname;
    });
    void* handle = load_library(path().c_str());
    int exit_code = 0;
    // The exception's own code may be in the library, so only its text outlives that.
    std::optional<std::string> thrown;
    try {
        exit_code = call_main(main_of(handle), argc, argv);
    } catch (...) {
        thrown = what_was_thrown();
    }
    unload(handle);
    if (thrown) throw Error(*thrown);
    return exit_code;
}

void GameLibrary::unload(void* handle) {
    dlclose(handle);
    // A thread_local with a destructor keeps a library loaded. The loader knows it by its path, which must then never
    // be another's, and its globals may still use its types.
    if (dlopen(path().c_str(), RTLD_NOW | RTLD_NOLOAD) != nullptr)
        copy_.release();
    else
        forget_type_generation(types_);
}

void try_library_and_exit(const char* path) {
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    // Nothing can be caught across the loader.
    std::set_terminate([] {
        std::fputs(std::current_exception() ? what_was_thrown().c_str() : "std::terminate was called", stderr);
        std::_Exit(1);
    });
    try {
        main_of(load_library(path));
    } catch (...) {
        std::terminate();
    }
    std::_Exit(0);
}

} // namespace weft::detail
