#include <weft/ai/systems.hpp>

namespace weft {

void add_ai(Simulation& /*simulation*/) {}

} // namespace weft
