#include "live/take.hpp"

#include "io/output/ledger_entries.hpp"
#include "world/input_error.hpp"

namespace cruor {
namespace {

bool is_blood(const MaterialDefinition& material) {
  return material.preset == "blood" || material.appearance.kind == LiquidKind::blood ||
         material.appearance.kind == LiquidKind::venous_blood;
}

}  // namespace

Take::Take(World world, const Layout& layout, RecordingHeading heading)
    : world_(std::move(world)),
      layout_(&layout),
      hand_(layout, heading.tick_rate),
      heading_(std::move(heading)) {
  heading_.backend = backend_of(world_);
  take_vitals();
}

void Take::tick(const Intent& intent) {
  if (!failure_.empty()) return;
  for (const Command& command : hand_.commands(intent, world_, heading_.ticks)) {
    try {
      obey(command, layout_->definition, heading_.tick_rate, world_);
      lines_ += line_of(command);
      ++heading_.commands;
      refusal_.clear();
    } catch (const InputError& error) {
      refusal_ = error.what();
    }
  }
  try {
    finish_ticks(world_, ++heading_.ticks, heading_.tick_rate);
    take_vitals();
  } catch (const std::exception& error) {
    failure_ = error.what();
  }
}

void Take::take_vitals() {
  const WorldDefinition& scene = layout_->definition;
  const auto millilitres = [&](std::uint64_t count) {
    return particle_millilitres(scene) * static_cast<double>(count);
  };
  Vitals now{.time = world_.time()};
  for (std::size_t material = 0; const LedgerRow& row : world_.ledger()) {
    if (is_blood(scene.materials[material++])) now.blood_loss += millilitres(row.emitted);
    now.suctioned += millilitres(row.suctioned);
    now.particles += row.present;
  }
  now.in_field = millilitres(now.particles);
  blood_loss_.add(now.time, now.blood_loss);
  now.bleeding = blood_loss_.rate();
  vitals_ = now;
}

std::string Take::recording() const {
  RecordingHeading heading = heading_;
  if (failure_.empty()) heading.state_hash = hash_text_of(world_);
  return line_of(heading) + lines_;
}

}  // namespace cruor
