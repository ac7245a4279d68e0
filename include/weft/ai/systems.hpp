#pragma once

namespace weft {

class Simulation;

/// Adds the systems that search for paths and steer. State machines and behaviour trees need none.
void add_ai(Simulation& simulation);

} // namespace weft
