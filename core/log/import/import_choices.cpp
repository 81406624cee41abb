#include "log/import/import_choices.h"

#include "base/text.h"
#include "log/xes/xes_cell.h"

namespace dltl::core {

ImportChoices importChoicesOf(const EventLog& log) {
    constexpr std::size_t mostLifecycles = 50;
    ImportChoices choices{.objectTypes = log.origin().objects.types};
    if (const Column* lifecycle = log.column(Role::Lifecycle)) {
        for (const Value value : lifecycle->values) {
            const auto isSame = [&](const std::string& known) {
                return equalsIgnoringCase(known, textOf(value));
            };
            if (!value.is(Value::Kind::None) && choices.lifecycles.size() < mostLifecycles &&
                std::ranges::none_of(choices.lifecycles, isSame))
                choices.lifecycles.push_back(textOf(value));
        }
        std::sort(choices.lifecycles.begin(), choices.lifecycles.end());
    }
    for (const Column* column : log.attributes())
        if (column->type == ColumnType::Text && column != log.column(Role::Activity) &&
            column != log.column(Role::Case))
            choices.attributes.push_back(column->name);
    choices.makeADifference = choices.lifecycles.size() > 1 || log.origin().uncut;
    if (!log.origin().xesHeader)
        return choices;
    for (const XesHeader::Element& element : log.origin().xesHeader->elements) {
        if (!element.isEventClassifier())
            continue;
        choices.classifiers.push_back(
            {std::string(element.property("name")), std::string(element.property("keys"))});
        if (element.property("keys") != standardNameOf(Role::Activity))
            choices.makeADifference = true;
    }
    return choices;
}

} // namespace dltl::core
