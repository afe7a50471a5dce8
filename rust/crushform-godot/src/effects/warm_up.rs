//! Has the shaders of the built-in particles compiled before the first crash needs them.

use std::cell::Cell;

use godot::classes::multi_mesh::TransformFormat;
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{Engine, Mesh, MultiMesh, RenderingServer};
use godot::prelude::*;

use super::particles;

/// How many frames draw the particles.
const FRAMES: u64 = 4;

thread_local! {
    /// The scenario of the world that last drew them.
    static WARMED: Cell<Rid> = const { Cell::new(Rid::Invalid) };
}

/// A particle of no size of each kind, before the camera, for as long as this lives.
pub struct WarmUp {
    instances: Vec<(Rid, Gd<MultiMesh>)>,
    last_frame: u64,
}

impl WarmUp {
    /// `None` if the node's world has had one, or has no camera.
    pub fn near(node: &Gd<Node3D>) -> Option<Self> {
        let scenario = node.get_world_3d()?.get_scenario();
        let camera = node.get_viewport()?.get_camera_3d()?;
        (WARMED.replace(scenario) != scenario).then_some(())?;
        let ahead = Vector3::FORWARD * (camera.get_near() * 4.0).max(1.0);
        let pose = camera.get_global_transform().translated_local(ahead);
        let instance = |mesh: Gd<Mesh>| {
            // As a CPUParticles3D lays out its own.
            let mut particles = MultiMesh::new_gd();
            particles.set_transform_format(TransformFormat::TRANSFORM_3D);
            particles.set_use_colors(true);
            particles.set_use_custom_data(true);
            particles.set_mesh(&mesh);
            particles.set_instance_count(1);
            particles.set_buffer(&[0.0; 20].into());
            let mut server = RenderingServer::singleton();
            let rid = server.instance_create2(particles.get_rid(), scenario);
            server.instance_geometry_set_cast_shadows_setting(rid, ShadowCastingSetting::OFF);
            server.instance_set_custom_aabb(rid, Aabb::default().grow(1.0));
            server.instance_set_transform(rid, pose);
            (rid, particles)
        };
        pose.is_finite().then(|| Self {
            instances: particles::meshes().map(instance).into(),
            last_frame: Engine::singleton().get_process_frames() + FRAMES,
        })
    }

    pub fn is_over(&self) -> bool {
        Engine::singleton().get_process_frames() >= self.last_frame
    }
}

impl Drop for WarmUp {
    fn drop(&mut self) {
        for (rid, _) in &self.instances {
            RenderingServer::singleton().free_rid(*rid);
        }
    }
}
