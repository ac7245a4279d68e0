#include <weft/net/replication.hpp>

#include <weft/core/text.hpp>
#include <weft/save/detail/suggestion.hpp>
#include <weft/scene/appearance.hpp>
#include <weft/scene/outline.hpp>
#include <weft/scene/particle_emitter.hpp>
#include <weft/scene/scenery.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/scene/tileset.hpp>
#include <weft/scene/transform.hpp>

#include <numbers>

namespace weft::net {
namespace {

const TypeInfo& type_at_path(const TypeInfo& whole, std::string_view path) {
    const TypeInfo* type = &whole;
    for (std::string_view rest = path; !rest.empty();) {
        const std::string_view step = rest.substr(0, rest.find('.'));
        const Field* field = type->find_field(step);
        if (field == nullptr) {
            std::vector<std::string_view> names;
            names.reserve(type->fields.size());
            for (const Field& known : type->fields) names.push_back(known.name);
            throw Error(concat("cannot replicate ", whole.name, '.', path, ": ", type->name, " has no field '", step,
                               '\'', weft::detail::suggestion(step, names)));
        }
        type = field->type;
        rest.remove_prefix(std::min(rest.size(), step.size() + 1));
    }
    return *type;
}

} // namespace

Replication& Replication::add(Use use, std::initializer_list<const TypeInfo*> types) {
    for (const TypeInfo* type : types) {
        const auto refuse = [&](std::string_view why) {
            throw Error(concat("cannot replicate ", type->name, ", since ", why));
        };
        if (use != Use::Everywhere && !type->reflected)
            refuse(concat("it is not reflected: ", type->why_not_reflected));
        if (!type->portable_name) refuse("compilers spell it differently; give it a type_name");
        if (use == Use::Resource && type->view) refuse("it belongs to the view");
        if (use == Use::Resource && type == &type_of<Time>()) refuse("a client's ticks run ahead of the server's");
        if (use == Use::Message && type->name.starts_with("weft::")) refuse("no player may send the engine's messages");
        rules_.push_back({use, type});
    }
    return *this;
}

Replication& Replication::add(Use use, const TypeInfo& type, std::string_view path, double step) {
    const TypeInfo& part = type_at_path(type, path);
    if (use == Use::Quantize && !(step > 0 && step < 1e30))
        throw Error(concat("cannot quantize ", type.name, '.', path, " in steps of ", step, "; a step is above 0"));
    if (use == Use::Place && &part != &type_of<Vec2>() && &part != &type_of<Entity>())
        throw Error(concat(type.name, '.', path, " cannot say where the event is, since it is no Vec2 or Entity"));
    rules_.push_back({use, &type, std::string(path), step});
    return *this;
}

Replication& Replication::appearance() {
    // First, so that the game's own steps win whenever it gives them.
    Replication preset;
    preset.components<Transform, Sprite, Shape, Hidden, Outline, TileGrid, TileLayer, Flipbook, Backdrop, Caption,
                      Parallax, ParticleEmitter>();
    preset.quantize<Transform>("position", 1.0 / 8).quantize<Transform>("rotation", std::numbers::pi / 1024);
    preset.quantize<Transform>("scale", 1.0 / 1024).quantize<Sprite>("region", 1.0 / 8);
    preset.everywhere<TileGrid, Backdrop, Parallax>();
    rules_.insert(rules_.begin(), preset.rules_.begin(), preset.rules_.end());
    return *this;
}

Replication& Replication::authority_only(std::string_view system) {
    authority_systems_.emplace_back(system);
    return *this;
}

Replication& Replication::predict_only(std::string_view system) {
    predicted_systems_.emplace_back(system);
    return *this;
}

Replication& Replication::direction(ActionId action) {
    directions_ |= std::uint64_t{1} << action.index();
    return *this;
}

Replication& Replication::area(float reach) {
    if (!(reach > 0 && reach < 1e30F)) throw Error(concat("an area's reach must be above 0, not ", reach));
    reach_ = reach;
    return *this;
}

} // namespace weft::net
