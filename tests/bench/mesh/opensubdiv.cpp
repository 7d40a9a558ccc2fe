// The peer of subdivision. It reads a cage, and then answers each line with the seconds that
// OpenSubdiv takes to refine and interpolate, to build stencils and to apply them, and with the sum
// of the squares of all coordinates.

#include <opensubdiv/far/primvarRefiner.h>
#include <opensubdiv/far/stencilTableFactory.h>
#include <opensubdiv/far/topologyDescriptor.h>

#include <chrono>
#include <iomanip>
#include <iostream>
#include <memory>
#include <vector>

using namespace OpenSubdiv;

struct Point {
    float x, y, z;
    void Clear() { x = y = z = 0; }
    void AddWithWeight(Point const &other, float weight) {
        x += weight * other.x;
        y += weight * other.y;
        z += weight * other.z;
    }
};

template <class Work> double seconds(Work work) {
    auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

int main() {
    Far::TopologyDescriptor cage;
    int levels;
    std::cin >> levels >> cage.numVertices >> cage.numFaces;
    std::vector<Point> points(cage.numVertices);
    for (auto &point : points) std::cin >> point.x >> point.y >> point.z;
    std::vector<int> sizes(cage.numFaces, 4), corners(4 * cage.numFaces);
    for (auto &corner : corners) std::cin >> corner;
    cage.numVertsPerFace = sizes.data();
    cage.vertIndicesPerFace = corners.data();

    for (std::string word; std::cin >> word;) {
        using Factory = Far::TopologyRefinerFactory<Far::TopologyDescriptor>;
        std::unique_ptr<Far::TopologyRefiner> refiner;
        std::vector<Point> all;
        double cold = seconds([&] {
            refiner.reset(Factory::Create(cage, Factory::Options(Sdc::SCHEME_CATMARK)));
            Far::TopologyRefiner::UniformOptions options(levels);
            options.fullTopologyInLastLevel = true;
            refiner->RefineUniform(options);
            all = points;
            all.resize(refiner->GetNumVerticesTotal());
            Point *source = all.data();
            for (int level = 1; level <= levels; ++level) {
                Point *target = source + refiner->GetLevel(level - 1).GetNumVertices();
                Far::PrimvarRefiner(*refiner).Interpolate(level, source, target);
                source = target;
            }
        });
        std::unique_ptr<Far::StencilTable const> stencils;
        double build = seconds([&] {
            Far::StencilTableFactory::Options options;
            options.generateIntermediateLevels = false;
            options.generateOffsets = true;
            stencils.reset(Far::StencilTableFactory::Create(*refiner, options));
        });
        std::vector<Point> fine(stencils->GetNumStencils());
        // As in an animation, it is not the first time that counts.
        auto update = [&] { stencils->UpdateValues(points.data(), fine.data()); };
        update();
        double apply = seconds(update), squares = 0;
        for (auto [x, y, z] : fine) squares += double(x) * x + double(y) * y + double(z) * z;
        std::cout << std::setprecision(12) << cold << ' ' << build << ' ' << apply << ' ' << squares
                  << std::endl;
    }
}
