#pragma once

namespace cruor {

/// Why a source gives less than it was asked for. Cautery and clots are no such cause.
enum class Blocked {
  no,
  covered,  ///< its opening lies in a solid
  pressed,  ///< an instrument presses on the wound
  full      ///< the liquid over it has nowhere to go
};

constexpr const char* name_of(Blocked cause) {
  constexpr const char* names[] = {"no", "covered", "pressed", "full"};
  return names[static_cast<int>(cause)];
}

struct Blockage {
  Blocked now = Blocked::no;
  Blocked last = Blocked::no;  ///< the latest cause, which may have passed
  double withheld = 0;         ///< so far: particles in a `Source`, and m3 in `Readings`
};

}  // namespace cruor
