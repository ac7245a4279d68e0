#include "workloads.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <cstdlib>

namespace bench {

Sample compile_program(const char* name) {
    const std::string command =
        weft::concat(COMPILE_COMMAND " -std=c++20 -O3 -DNDEBUG -c -o /dev/null '" PROGRAM_FOLDER "/", name, ".cpp'");
    return {seconds_for([&] {
        if (std::system(command.c_str()) != 0) throw weft::Error(weft::concat("this failed: ", command));
    })};
}

} // namespace bench
