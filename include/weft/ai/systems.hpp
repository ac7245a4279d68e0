#pragma once

namespace weft {

class Simulation;

/// Adds the systems that search for paths, build flow fields and steer. They run in `Phase::Physics`, just before
/// things move. State machines and behaviour trees need none. A second call does nothing.
void add_ai(Simulation& simulation);

} // namespace weft
