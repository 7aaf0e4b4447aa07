//! Native bodies for two of a team's UDFs: one written here, and one taken from DataFusion.

use halley_kernel::{Kernel, library};

library!(
    "com.example.GeoKernels",
    [
        Kernel::row("haversine", haversine),
        Kernel::datafusion(datafusion_functions::string::levenshtein()),
    ]
);

const EARTH_DIAMETER_KM: f64 = 12_742.0;

/// The whole kilometres between two places, or null if one is not on the globe.
fn haversine(lat1: f64, lon1: f64, lat2: f64, lon2: f64) -> Option<i32> {
    let is_place = |lat: f64, lon: f64| lat.abs() <= 90.0 && lon.abs() <= 180.0;
    (is_place(lat1, lon1) && is_place(lat2, lon2)).then(|| {
        let north = ((lat2 - lat1).to_radians() / 2.0).sin();
        let east = ((lon2 - lon1).to_radians() / 2.0).sin();
        let part = north * north + lat1.to_radians().cos() * lat2.to_radians().cos() * east * east;
        (EARTH_DIAMETER_KM * part.sqrt().min(1.0).asin() + 0.5) as i32
    })
}
