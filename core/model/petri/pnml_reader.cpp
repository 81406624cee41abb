#include "model/petri/pnml_reader.h"

#include "base/limits.h"
#include "base/number_text.h"
#include "base/text.h"
#include "model/petri/xml_tree.h"

#include <cmath>
#include <set>

namespace dltl::core {
namespace {

/// The text in `<name><text>...</text></name>`, or in other tools' spellings of it. Empty for null.
std::string labelIn(const XmlNode* node) {
    if (node == nullptr)
        return {};
    const XmlNode* inner =
        node->child("text") != nullptr ? node->child("text") : node->child("value");
    return std::string(trimmed(inner != nullptr                     ? inner->text
                               : node->attributes.contains("value") ? node->attribute("value")
                                                                    : node->text));
}

bool hasTokens(const Marking& marking) {
    return std::ranges::any_of(marking, [](std::uint64_t tokens) { return tokens > 0; });
}

class PnmlReader {
public:
    PnmlReader(const std::string& path, std::vector<Diagnostic>& warnings)
        : path_(path), warnings_(warnings) {}

    NetStructure read(const XmlNode& root) {
        if (root.name != "pnml")
            refuse(root, concat("this is not PNML: it starts with <", root.name, '>'));
        if (const auto nets = std::ranges::count(root.children, "net", &XmlNode::name); nets != 1)
            refuse(root, concat("the file must hold one net, and has ", nets));
        const XmlNode& net = *root.child("net");
        readPage(net);
        readSubprocesses();
        if (net_.places.empty())
            refuse(net, "the net has no place");
        for (const XmlNode* arc : arcs_)
            if (!expanded_.contains(arc->attribute("source")) &&
                !expanded_.contains(arc->attribute("target")))
                readArc(*arc);
        for (const XmlNode* marking : finalMarkings_)
            readFinalMarking(*marking);
        if (hasTokens(finalInPlaces_) && std::ranges::none_of(net_.finals, hasTokens))
            net_.finals = {finalInPlaces_};
        if (hasTokens(finalInPlaces_) && std::ranges::count(net_.finals, finalInPlaces_) == 0)
            refuse(net, "the final marking in the places is not among those in <finalmarkings>");
        settleMarkings(net);
        warnOf(unnamed_, "have no name, and go by their ids");
        warnOf(unmarked_, "are not marked as silent, and so are activities");
        warnOf(guarded_, "have guards, which are ignored, so a counterexample may be impossible");
        return std::move(net_);
    }

private:
    struct Named {
        const XmlNode* node;
        std::size_t index; ///< Among the places or the transitions.
    };

    [[noreturn]] void refuse(const XmlNode& node, const std::string& message) const {
        throw Failure(message, Place{path_, node.line});
    }

    void warnOf(const std::vector<std::string>& transitions, std::string_view what) {
        if (!transitions.empty())
            warnings_.push_back(warning(
                concat("these transitions ", what, ": ", citedList(transitions)), Place{path_}));
    }

    std::uint64_t countIn(const XmlNode& node, const std::string& text) const {
        const double count = parseFloat(text).value_or(-1);
        if (!(count >= 0 && count <= limits::tokens) || count != std::floor(count))
            refuse(node, concat("a count of tokens must be a whole number from 0 to ",
                                grouped(limits::tokens), ", not ", cited(text)));
        return static_cast<std::uint64_t>(count);
    }

    /// Refuses a count in an unknown form, which would otherwise be taken as absent.
    std::uint64_t tokensIn(const XmlNode* node, std::uint64_t unlessGiven) const {
        if (node == nullptr)
            return unlessGiven;
        // PIPE names the colour of its tokens first.
        if (const std::string text = labelIn(node); !text.empty())
            return countIn(*node,
                           text.starts_with("Default,") ? text.substr(text.find(',') + 1) : text);
        for (const XmlNode& part : node->children)
            if (part.name != "text" && part.name != "value" && part.name != "graphics" &&
                part.name != "toolspecific")
                refuse(part, concat("the count in <", node->name, "> must be in <text>, not in <",
                                    part.name, '>'));
        return unlessGiven;
    }

    /// The count in the child `names[0]` or, as some tools write it, in an attribute among `names`.
    std::uint64_t tokensOf(const XmlNode& node, const std::vector<std::string>& names,
                           std::uint64_t unlessGiven) const {
        for (const std::string& name : names)
            if (node.attributes.contains(name) && labelIn(node.child(names[0])).empty())
                return countIn(node, node.attribute(name));
        return tokensIn(node.child(names[0]), unlessGiven);
    }

    void declare(const XmlNode& node, std::size_t index) {
        const std::string id = node.attribute("id");
        if (id.empty())
            refuse(node, concat("this ", node.name, " has no id"));
        if (!nodes_.try_emplace(id, Named{&node, index}).second)
            refuse(node, concat("the id ", cited(id), " is used twice"));
    }

    /// The place or transition that an attribute names, through any references.
    Named find(const XmlNode& from, const std::string& key) const {
        std::string id = from.attribute(key);
        for (std::size_t hops = 0; hops < limits::nesting && nodes_.contains(id); ++hops) {
            const Named named = nodes_.at(id);
            if (!named.node->name.starts_with("reference"))
                return named;
            id = named.node->attribute("ref");
        }
        refuse(from, concat("the ", key, " of this ", from.name, ", ", cited(from.attribute(key)),
                            ", is no place or transition"));
    }

    void readPage(const XmlNode& page) {
        for (const XmlNode& node : page.children) {
            for (const XmlNode& part : node.children)
                if (part.name.starts_with("hl") || part.name == "condition" ||
                    (part.name == "capacity" && tokensIn(&part, 0) > 0))
                    refuse(part, concat("only place/transition nets can be checked, and this has <",
                                        part.name, '>'));
            if (node.name == "page" && node.child("net") != nullptr)
                noteSubprocess(node);
            else if (node.name == "page")
                readPage(node);
            else if (node.name == "net")
                refuse(node, "a net inside another must be the page of a subprocess");
            else if (node.name == "place" && !isBorder(node))
                readPlace(node);
            else if (node.name == "transition")
                transitions_.push_back(&node);
            else if (node.name == "referencePlace" || node.name == "referenceTransition")
                declare(node, 0);
            else if (node.name == "arc")
                arcs_.push_back(&node);
            else if (equalsIgnoringCase(node.name, "finalmarkings"))
                for (const XmlNode& marking : node.children)
                    finalMarkings_.push_back(&marking);
        }
    }

    /// WoPeD puts a subprocess in a net, inside a page that has the id of its transition.
    void noteSubprocess(const XmlNode& page) {
        if (std::ranges::count(page.children, "net", &XmlNode::name) > 1 ||
            page.child("transition") != nullptr ||
            !subprocesses_.try_emplace(page.attribute("id"), page.child("net")).second)
            refuse(page, "a subprocess must be the one net in a page of its own");
    }

    /// Reads each transition, or else the subprocess that takes its place.
    void readSubprocesses() {
        // NOLINTNEXTLINE(modernize-loop-convert): a subprocess adds transitions.
        for (std::size_t i = 0; i < transitions_.size(); ++i) {
            const std::string id = transitions_[i]->attribute("id");
            const auto inner = subprocesses_.extract(id);
            if (!inner || inner.mapped()->child("transition") == nullptr) {
                readTransition(*transitions_[i]);
                continue;
            }
            expanded_.insert(id);
            border_.clear();
            for (const XmlNode* arc : arcs_)
                if (arc->attribute("source") == id || arc->attribute("target") == id)
                    border_.insert(
                        arc->attribute(arc->attribute("source") == id ? "target" : "source"));
            readPage(*inner.mapped());
            if (!border_.empty())
                refuse(*inner.mapped(), concat("the subprocess ", cited(id), " lacks the place ",
                                               cited(*border_.begin()), ", which it is joined to"));
        }
        if (!subprocesses_.empty())
            refuse(*subprocesses_.begin()->second,
                   "no transition has the id of this subprocess's page");
    }

    /// A subprocess repeats the places before and after it, once each.
    bool isBorder(const XmlNode& place) { return border_.erase(place.attribute("id")) > 0; }

    void readPlace(const XmlNode& node) {
        declare(node, net_.places.size());
        const std::string name = labelIn(node.child("name"));
        net_.places.push_back(name.empty() ? node.attribute("id") : name);
        net_.initial.push_back(tokensOf(node, {"initialMarking"}, 0));
        finalInPlaces_.push_back(tokensOf(node, {"finalMarking"}, 0));
    }

    void readTransition(const XmlNode& node) {
        declare(node, net_.transitions.size());
        NetTransition& transition = net_.transitions.emplace_back();
        bool isSilent = parseBool(node.attribute("invisible")).value_or(false);
        for (const XmlNode& tool : node.children) {
            isSilent = isSilent || tool.attribute("activity") == "$invisible$";
            for (const XmlNode& property : tool.children) {
                if (property.attribute("key") == "invisible")
                    isSilent = isSilent || parseBool(trimmed(property.text)).value_or(false);
                if (property.attribute("key") == "weight")
                    transition.weight = parseFloat(trimmed(property.text)).value_or(-1);
            }
        }
        const std::string name = labelIn(node.child("name"));
        const std::string shown = name.empty() ? node.attribute("id") : name;
        if (!std::isfinite(transition.weight) || transition.weight < 0)
            refuse(node, concat("the weight of ", cited(shown), " is no number from 0 up"));
        if (const std::string guard = node.attribute("guard"); !guard.empty() && guard != "true")
            guarded_.push_back(shown);
        if (isSilent)
            return;
        transition.activity = shown;
        if (name.empty())
            unnamed_.push_back(shown);
        else if (name == "τ" || equalsIgnoringCase(name.substr(0, name.find_first_of(" _")), "tau"))
            unmarked_.push_back(name);
    }

    void readArc(const XmlNode& arc) {
        const Named source = find(arc, "source");
        const Named target = find(arc, "target");
        if (source.node->name == target.node->name)
            refuse(arc, concat("this arc joins two ", source.node->name, 's'));
        const bool isInput = source.node->name == "place";
        NetTransition& transition = net_.transitions[(isInput ? target : source).index];
        const NetTransition::Arc made{(isInput ? source : target).index,
                                      tokensOf(arc, {"inscription", "weight"}, 1)};
        if (made.weight == 0)
            refuse(arc, "this arc has the weight 0");
        const std::string kind =
            arc.attributes.contains("type")
                ? arc.attribute("type")
                : labelIn(arc.child(arc.child("arctype") != nullptr ? "arctype" : "type"));
        if (kind == "inhibitor" && isInput)
            return transition.inhibitors.push_back(made);
        if (kind == "reset" && isInput)
            return transition.resets.push_back(made.place);
        if (!kind.empty() && kind != "normal")
            refuse(arc, concat("an arc from a ", source.node->name, " cannot have the type ",
                               cited(kind)));
        std::vector<NetTransition::Arc>& arcs = isInput ? transition.inputs : transition.outputs;
        const auto parallel = std::ranges::find(arcs, made.place, &NetTransition::Arc::place);
        if (parallel == arcs.end())
            return arcs.push_back(made);
        parallel->weight += made.weight;
        if (parallel->weight > limits::tokens)
            refuse(arc, concat("these arcs together pass the limit of ", grouped(limits::tokens),
                               " tokens"));
    }

    void readFinalMarking(const XmlNode& node) {
        if ((net_.finals.size() + 1) * net_.places.size() > limits::netBytes)
            refuse(node, "the net has too many final markings for its size");
        Marking& marking = net_.finals.emplace_back(net_.places.size());
        for (const XmlNode& place : node.children) {
            const Named named = find(place, "idref");
            if (named.node->name != "place")
                refuse(place, "a final marking names a transition");
            marking[named.index] = tokensIn(&place, 1);
        }
    }

    /// The places that no transition has among these arcs.
    std::vector<std::size_t>
    placesWithout(std::vector<NetTransition::Arc> NetTransition::*arcs) const {
        std::vector<bool> isJoined(net_.places.size());
        for (const NetTransition& transition : net_.transitions)
            for (const NetTransition::Arc& arc : transition.*arcs)
                isJoined[arc.place] = true;
        std::vector<std::size_t> places;
        for (std::size_t place = 0; place < isJoined.size(); ++place)
            if (!isJoined[place])
                places.push_back(place);
        return places;
    }

    Marking assumed(std::string_view which, std::size_t place) {
        warnings_.push_back(warning(concat("the net has no ", which, " marking, so one token in ",
                                           cited(net_.places[place]), " is taken as that"),
                                    Place{path_}));
        Marking marking(net_.places.size());
        marking[place] = 1;
        return marking;
    }

    /// Plain PNML has no final markings, and ProM writes an empty one where it knows of none.
    void settleMarkings(const XmlNode& net) {
        const std::vector<std::size_t> sources = placesWithout(&NetTransition::outputs);
        const std::vector<std::size_t> sinks = placesWithout(&NetTransition::inputs);
        if (!hasTokens(net_.initial) && sources.size() == 1)
            net_.initial = assumed("initial", sources[0]);
        if (std::ranges::any_of(net_.finals, hasTokens) || (!net_.finals.empty() && sinks.empty()))
            return;
        if (sinks.size() != 1)
            refuse(net, concat("the net has no final marking, and ",
                               sinks.empty() ? "no" : "more than one",
                               " place that could be its end; add one, in <finalmarkings>"));
        net_.finals = {assumed("final", sinks[0])};
    }

    const std::string& path_;
    std::vector<Diagnostic>& warnings_;
    NetStructure net_;
    std::map<std::string, Named> nodes_;
    std::vector<const XmlNode*> transitions_;
    std::map<std::string, const XmlNode*> subprocesses_; ///< Those not yet read.
    std::set<std::string> expanded_; ///< The transitions that stood for the others.
    std::set<std::string> border_;
    std::vector<const XmlNode*> arcs_;
    std::vector<const XmlNode*> finalMarkings_;
    Marking finalInPlaces_;
    std::vector<std::string> unnamed_;
    std::vector<std::string> unmarked_;
    std::vector<std::string> guarded_;
};

} // namespace

NetStructure readPnml(const std::string& path, std::vector<Diagnostic>& warnings, Job& job) {
    return PnmlReader(path, warnings).read(readXmlTree(path, job));
}

} // namespace dltl::core
