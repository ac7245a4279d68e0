#include <weft/voxel/detail/land_value.hpp>

#include <weft/core/codec.hpp>

#include <algorithm>
#include <atomic>

namespace weft::voxel::detail {
namespace {

using TreeNode = ChunkTree::Node;
using TreeEntry = ChunkTree::Entry;

constexpr unsigned bits_per_level = 4;
constexpr unsigned deepest_level = 64 / bits_per_level;
constexpr std::size_t children_per_branch = std::size_t{1} << bits_per_level;
constexpr std::size_t entries_per_leaf = 16;

Hash tree_key_of(IVec3 place) {
    Hash key = 0;
    for (const int number : {place.x, place.y, place.z}) key = hash_combine(key, static_cast<std::uint32_t>(number));
    return key;
}

/// Highest bits first, so that entries are visited by key whatever the trie's shape.
std::size_t child_for(Hash key, unsigned level) {
    return key >> (64 - bits_per_level * (level + 1)) & (children_per_branch - 1);
}

const Shared<Chunk>* find_beneath(const TreeNode* node, unsigned level, IVec3 place) {
    if (node->count == 0) return nullptr;
    const Hash key = tree_key_of(place);
    for (; !node->children.empty(); ++level) node = &*node->children[child_for(key, level)];
    const auto found = std::ranges::find(node->entries, place, &TreeEntry::place);
    return found == node->entries.end() ? nullptr : &found->chunk;
}

void split_leaf(TreeNode& node, unsigned level) {
    std::vector<Shared<TreeNode>> children(children_per_branch);
    for (const TreeEntry& entry : node.entries) {
        TreeNode& child = children[child_for(entry.key, level)].write();
        child.entries.push_back(entry);
        ++child.count;
    }
    node.children = std::move(children);
    node.entries = {};
}

Shared<Chunk>& write_beneath(TreeNode& root, IVec3 place) {
    const bool is_new = find_beneath(&root, 0, place) == nullptr;
    const Hash key = tree_key_of(place);
    TreeNode* node = &root;
    for (unsigned level = 0;; ++level) {
        if (is_new && node->entries.size() >= entries_per_leaf && level < deepest_level) split_leaf(*node, level);
        node->hash.value = 0;
        node->count += is_new ? 1 : 0;
        if (node->children.empty()) break;
        node = &node->children[child_for(key, level)].write();
    }
    std::vector<TreeEntry>& entries = node->entries;
    if (!is_new) return std::ranges::find(entries, place, &TreeEntry::place)->chunk;
    return entries.insert(std::ranges::upper_bound(entries, key, {}, &TreeEntry::key), {key, place, {}})->chunk;
}

void each_beneath(const TreeNode& node, ChunkTree::Visitor visit) {
    for (const TreeEntry& entry : node.entries) visit(entry.place, entry.chunk);
    for (const Shared<TreeNode>& child : node.children) each_beneath(*child, visit);
}

void each_change_beneath(const TreeNode& left, const TreeNode& right, unsigned level, FunctionRef<void(IVec3)> visit) {
    if (&left == &right) return;
    if (!left.children.empty() && !right.children.empty()) {
        for (std::size_t child = 0; child < children_per_branch; ++child)
            each_change_beneath(*left.children[child], *right.children[child], level + 1, visit);
        return;
    }
    each_beneath(left, [&](IVec3 place, const Shared<Chunk>& chunk) {
        const Shared<Chunk>* other = find_beneath(&right, level, place);
        if (other == nullptr || !other->shares_with(chunk)) visit(place);
    });
    each_beneath(right, [&](IVec3 place, const Shared<Chunk>& /*chunk*/) {
        if (find_beneath(&left, level, place) == nullptr) visit(place);
    });
}

/// A sum over the entries, which the trie's shape cannot alter. Its lowest bit is set, to tell it from "not known".
Hash hash_beneath(const TreeNode& node) {
    constexpr Hash known = 1;
    // Worlds on different threads can share a node; they would store the same hash.
    const std::atomic_ref<Hash> cached(node.hash.value);
    if (const Hash hash = cached.load(std::memory_order_relaxed); hash != 0) return hash;
    Hash sum = known;
    for (const TreeEntry& entry : node.entries) sum += hash_combine(entry.key, hash_value(value_of(entry.chunk))) << 1U;
    for (const Shared<TreeNode>& child : node.children) sum += hash_beneath(*child) - known;
    cached.store(sum, std::memory_order_relaxed);
    return sum;
}

/// The inspector writes through whatever address a visit gives it, so every node must be this tree's own.
TreeNode& unshare_beneath(Shared<TreeNode>& shared) {
    TreeNode& node = shared.write();
    node.hash.value = 0;
    for (Shared<TreeNode>& child : node.children)
        if (child->count > 0) unshare_beneath(child);
    return node;
}

} // namespace

const Shared<Chunk>* ChunkTree::find(IVec3 place) const {
    return find_beneath(&*root_, 0, place);
}

Shared<Chunk>& ChunkTree::write(IVec3 place) {
    return write_beneath(root_.write(), place);
}

void ChunkTree::erase(IVec3 place) {
    if (find(place) == nullptr) return;
    const Hash key = tree_key_of(place);
    Shared<Node>* shared = &root_;
    for (unsigned level = 0; (*shared)->count > 1; ++level) {
        Node& node = shared->write();
        node.hash.value = 0;
        --node.count;
        if (node.children.empty()) {
            node.entries.erase(std::ranges::find(node.entries, place, &Entry::place));
            return;
        }
        shared = &node.children[child_for(key, level)];
    }
    *shared = {};
}

void ChunkTree::each(Visitor visit) const {
    each_beneath(*root_, visit);
}

void ChunkTree::each_change(const ChunkTree& other, FunctionRef<void(IVec3)> visit) const {
    each_change_beneath(*root_, *other.root_, 0, visit);
}

void ChunkTree::Node::describe_to(weft::detail::TypeBuilder& builder) {
    using namespace weft::detail;
    const auto visit = [](const std::byte* self, EntryVisitor visitor) {
        each_beneath(object_at<Node>(self), [&](const IVec3& place, const Shared<Chunk>& chunk) {
            visitor(bytes_of(place), bytes_of(chunk));
        });
    };
    const auto insert = [](std::byte* self, std::byte* key) {
        return bytes_of(write_beneath(object_at<Node>(self), object_at<IVec3>(key)));
    };
    describe_kind(builder, TypeKind::Map,
                  {.count = [](const std::byte* self) { return object_at<Node>(self).count; },
                   .resize = [](std::byte* self, std::size_t) { object_at<Node>(self) = Node(); },
                   .visit = visit,
                   .insert = insert,
                   .assign = assign_as<Node>},
                  {descriptor_of<IVec3>, descriptor_of<Shared<Chunk>>});
}

void ChunkTree::describe_to(weft::detail::TypeBuilder& builder) {
    using namespace weft::detail;
    // The hash is filled in here, so that the codec never walks the whole map for one.
    const auto hash_cache = [](const std::byte* self) {
        const Node& root = *object_at<ChunkTree>(self).root_;
        hash_beneath(root);
        return &root.hash.value;
    };
    describe_kind(
        builder, TypeKind::Shared,
        {.element = [](const std::byte* self, std::size_t) { return bytes_of(*object_at<ChunkTree>(self).root_); },
         .assign = assign_as<ChunkTree>,
         .unshare = [](std::byte* self) { return bytes_of(unshare_beneath(object_at<ChunkTree>(self).root_)); },
         .hash_cache = hash_cache},
        {descriptor_of<Node>});
}

} // namespace weft::voxel::detail
