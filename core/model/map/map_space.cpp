#include "model/map/map_space.h"

#include "base/ranges.h"

namespace dltl::core {
namespace {

class MapSpace : public StateSpace {
public:
    explicit MapSpace(const ProcessMap& map)
        : names_(transformed(map.nodes, &MapNode::name)), steps_(map.nodes.size()) {
        for (const MapPath& path : map.paths) {
            Step& step = steps_[path.from].emplace_back();
            step.target = numberedState(static_cast<std::uint32_t>(path.to));
            if (path.to != ProcessMap::end)
                step.atoms = {path.to - ProcessMap::firstActivity};
            step.weight = static_cast<double>(path.count);
        }
    }

    std::vector<std::string> atoms() const override {
        return {names_.begin() + ProcessMap::firstActivity, names_.end()};
    }
    std::string initial() const override { return numberedState(ProcessMap::start); }
    std::unique_ptr<Successors> successors(std::string_view state) const override {
        return listed(steps_[numberOfState(state)]);
    }
    bool mayEnd(std::string_view state) const override {
        return numberOfState(state) == ProcessMap::end;
    }
    std::string describe(std::string_view state) const override {
        return names_[numberOfState(state)];
    }

private:
    std::vector<std::string> names_;
    std::vector<std::vector<Step>> steps_;
};

} // namespace

std::shared_ptr<const StateSpace> spaceOf(const ProcessMap& map) {
    return std::make_shared<MapSpace>(map);
}

} // namespace dltl::core
