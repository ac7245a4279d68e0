#pragma once

#include "scenes.hpp"

#include <gtest/gtest.h>

namespace mesh_test {

/// Whether the mesh covers each face that a plain mesher finds once, with the same looks, and nothing else; whether
/// each quad is in the right list, in order; and whether merging has left every pixel alone.
testing::AssertionResult matches_plain_mesher(const ChunkMesh& mesh, const Neighborhood& chunks,
                                              const BlockTypes& types = test_types(), const MeshOptions& options = {});

} // namespace mesh_test
