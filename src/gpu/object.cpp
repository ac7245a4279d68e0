#include <weft/gpu/detail/object.hpp>

#include "device_state.hpp"

#include <epoxy/gl.h>

#include <utility>

namespace weft::gpu::detail {

Object::Object(Device device, Kind kind) : device_(std::move(device)), kind_(kind) {
    device_.make_current();
    switch (kind) {
    case Kind::Buffer: glGenBuffers(1, &name_); break;
    case Kind::VertexArray: glGenVertexArrays(1, &name_); break;
    case Kind::Texture: glGenTextures(1, &name_); break;
    case Kind::Framebuffer: glGenFramebuffers(1, &name_); break;
    case Kind::Renderbuffer: glGenRenderbuffers(1, &name_); break;
    case Kind::Program: name_ = glCreateProgram(); break;
    }
}

Object::Object(Object&& other) noexcept
    : device_(std::move(other.device_)), kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}

Object& Object::operator=(Object&& other) noexcept {
    Object taken(std::move(other));
    std::swap(device_, taken.device_);
    std::swap(kind_, taken.kind_);
    std::swap(name_, taken.name_);
    return *this;
}

Object::~Object() {
    if (name_ == 0) return;
    device_.make_current();
    switch (kind_) {
    case Kind::Buffer: glDeleteBuffers(1, &name_); break;
    case Kind::VertexArray: glDeleteVertexArrays(1, &name_); break;
    case Kind::Texture: glDeleteTextures(1, &name_); break;
    case Kind::Framebuffer: glDeleteFramebuffers(1, &name_); break;
    case Kind::Renderbuffer: glDeleteRenderbuffers(1, &name_); break;
    case Kind::Program: glDeleteProgram(name_); break;
    }
}

unsigned Object::use() const {
    if (name_ == 0) throw Error("a GPU object was used after it was moved from");
    device_.make_current();
    return name_;
}

void Object::use_program() const {
    const unsigned program = use();
    device_.state_->pipeline.set_program(program);
}

unsigned Object::use_on(const Device& device) const {
    if (name_ != 0 && device.state_ != device_.state_)
        throw Error("a GPU object was used with a device other than the one that made it");
    return use();
}

} // namespace weft::gpu::detail
