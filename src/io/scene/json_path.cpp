#include "io/scene/json_path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "world/check.hpp"

namespace cruor {
namespace {

constexpr std::ptrdiff_t max_steps = 32;

std::string_view first_step(std::string_view path) {
  return path.substr(0, path.find_first_of(".[", 1));
}

void drop_step(std::string_view& path, std::size_t bytes) {
  path.remove_prefix(bytes);
  if (path.starts_with('.')) path.remove_prefix(1);
}

/// Finds the child that `path` starts with, and drops that step. Names may hold dots, so the
/// longest match wins.
std::optional<std::size_t> take_step(const Json& parent, std::string_view& path) {
  std::optional<std::size_t> best;
  std::size_t longest = 0;
  const auto offer = [&](std::size_t child, std::string_view step) {
    if (step.size() <= longest || !path.starts_with(step)) return;
    if (step.size() < path.size() && path[step.size()] != '.' && path[step.size()] != '[') return;
    best = child;
    longest = step.size();
  };
  for (std::size_t k = 0; k < parent.children.size(); ++k) {
    offer(k, parent.children[k].key);
    if (parent.type != Json::Type::list) continue;
    offer(k, indexed("", k));
    if (const Json* name = parent.children[k].find("name")) offer(k, name->text);
  }
  for (std::size_t k = 0; !best && parent.type == Json::Type::list && k < parent.children.size();
       ++k) {
    offer(k, std::to_string(k));
  }
  if (best) drop_step(path, longest);
  return best;
}

[[noreturn]] void refuse_step(const Json& parent, std::string_view step) {
  if (parent.type != Json::Type::list) {
    throw InputError("", fmt::format("{} is a single value, with no part {}", in_quotes(parent.key),
                                     in_quotes(step)));
  }
  std::vector<std::string> names;
  for (const Json& entry : parent.children) {
    if (const Json* name = entry.find("name")) names.push_back(name->text);
  }
  if (!names.empty() && step.find_first_not_of("[]0123456789") != std::string::npos) {
    throw InputError("", unknown_name("entry", step, names));
  }
  throw InputError("", fmt::format("{} has no entry {}; it has {}, counted from 0",
                                   in_quotes(parent.key), in_quotes(step), parent.children.size()));
}

Json json_or_text(const std::string& text) {
  try {
    return parse_json(text);
  } catch (const JsonError&) {
    return Json::of(text);
  }
}

}  // namespace

Trail follow(const Json& root, std::string_view path) {
  Trail trail{{&root}};
  while (const auto child = take_step(*trail.values.back(), path)) {
    trail.values.push_back(&trail.values.back()->children[*child]);
  }
  trail.is_whole = path.empty();
  return trail;
}

void apply_edit(Json& root, const std::string& edit) {
  const std::size_t equals = edit.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw InputError("", "expected PATH=VALUE, such as spacing=0.25mm");
  }
  std::string_view path = std::string_view(edit).substr(0, equals);
  if (std::ranges::count(path, '.') + std::ranges::count(path, '[') >= max_steps) {
    throw InputError("", fmt::format("a path has at most {} steps", max_steps));
  }
  Json value = json_or_text(edit.substr(equals + 1));
  const bool removes = value.type == Json::Type::null;

  for (Json* parent = &root;;) {
    std::optional<std::size_t> child = take_step(*parent, path);
    if (!child) {
      const std::string_view step = first_step(path);
      if (parent->type != Json::Type::object) refuse_step(*parent, step);
      if (removes) throw InputError("", "there is no " + in_quotes(step) + " to remove");
      child = parent->children.size();
      parent->add(std::string(step), Json::object());
      parent->children.back().edit = edit;
      drop_step(path, step.size());
    }
    const auto target = parent->children.begin() + static_cast<std::ptrdiff_t>(*child);
    if (!path.empty()) {
      parent = &*target;
    } else if (removes) {
      parent->children.erase(target);
      return;
    } else {
      value.key = target->key;
      value.edit = edit;
      *target = std::move(value);
      return;
    }
  }
}

}  // namespace cruor
