//! Keeps a mesh's baked light, which the rendering server forgets when it is given another mesh.

use std::collections::HashMap;

use godot::classes::{LightmapGi, RenderingServer};
use godot::prelude::*;

/// Where a node's light lies in a LightmapGI.
#[derive(Clone)]
pub struct BakedLight(Gd<LightmapGi>, Rect2, i32);

impl BakedLight {
    /// By node, for the lightmaps that can have baked the body: those of its own scene.
    pub fn around(body: &Gd<Node3D>) -> HashMap<InstanceId, Self> {
        let above = |node: &Gd<Node>| node.get_owner().and(node.get_parent());
        let near = std::iter::successors(Some(body.clone().upcast::<Node>()), above)
            .flat_map(|node| Vec::from(&node.get_children()).into_iter().chain([node]));
        let mut found = HashMap::new();
        for lightmap in near.filter_map(|node| node.try_cast::<LightmapGi>().ok()) {
            let users = lightmap.get_light_data().map(|data| data.get("user_data"));
            let users: Vec<_> = users
                .iter()
                .flat_map(|it| Vec::from(&it.to::<VarArray>()))
                .collect();
            found.extend(users.chunks_exact(4).filter_map(|user| {
                let node = lightmap.get_node_or_null(&user[0].try_to::<NodePath>().ok()?)?;
                let light = Self(
                    lightmap.clone(),
                    user[1].try_to().ok()?,
                    user[2].try_to().ok()?,
                );
                Some((node.instance_id(), light))
            }));
        }
        found
    }

    pub fn give_to(&self, instance: Rid) {
        let Self(lightmap, place, slice) = self;
        if lightmap.is_instance_valid() && lightmap.get_light_data().is_some() {
            let (mut server, lightmap) = (RenderingServer::singleton(), lightmap.get_instance());
            server.instance_geometry_set_lightmap(instance, lightmap, *place, *slice);
        }
    }
}
