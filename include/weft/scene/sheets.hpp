#pragma once

#include <weft/core/shared.hpp>
#include <weft/ecs/system_param.hpp>
#include <weft/scene/sheet.hpp>

namespace weft {

class Simulation;

namespace detail {
class SheetLibrary;
}

/// A simulation's sheets, each read once through its `Assets`. Any system may take `const Sheets&`.
/// A file that changes on disk arrives as a message, so the change is in replays and is undone by a rewind.
class Sheets {
public:
    /// A handle, valid for as long as the simulation. Throws unless that has the scene systems, as an `App`'s does.
    explicit Sheets(Simulation& simulation);

    /// Blocks the first time, and costs a look-up after that. A failure is logged once, and stands until a reload.
    /// Safe on any thread.
    [[nodiscard]] Result<Shared<Sheet>> get(AssetId file) const;

    /// Gives a name to one that was made in code. Throws if the name is in use, or the sheet cannot be played.
    void add(AssetId name, Sheet sheet);

private:
    friend class SystemParam<Sheets>;
    explicit Sheets(SystemSetup& setup);

    detail::SheetLibrary* library_;
    const World* world_;
};

template <>
class SystemParam<Sheets> {
public:
    explicit SystemParam(SystemSetup& setup) : sheets_(setup) {}

    [[nodiscard]] const Sheets& get() const { return sheets_; }

private:
    Sheets sheets_;
};

} // namespace weft
