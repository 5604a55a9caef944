#pragma once

#include "render/backdrop.hpp"
#include "render/look.hpp"
#include "render/moment.hpp"
#include "render/viewpoint.hpp"
#include "world/layout.hpp"

namespace cruor {

/// One camera and the lamps that it sees by, as they move.
class Rig {
 public:
  /// `start` is the camera in its starting pose. The rest outlive the rig.
  Rig(const CameraDefinition& camera, const Viewpoint& start,
      const std::vector<LightDefinition>& lights, const Layout& layout);

  Viewpoint eye(const Moment& moment) const { return moved(camera_, start_, moment); }
  Lighting lighting(const Moment& moment) const;
  Backdrop backdrop() const;

 private:
  Viewpoint moved(const Mount& mount, const Viewpoint& start, const Moment& moment) const;
  double half_diagonal() const;

  const CameraDefinition& camera_;
  Viewpoint start_;
  const std::vector<LightDefinition>& lights_;
  const Layout& layout_;
};

}  // namespace cruor
