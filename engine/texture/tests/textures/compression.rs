//! The previews of compression, against the files that are exported.

use werkbank_graph::{Compression, ExportOptions};
use werkbank_texture::{
    BlockCompress, BlockFormat, DetailFormat, InputFormat, JoinLayers, OutputFormat, Score,
    TwoLayer,
};

use crate::{assert_close, formula, grey, make, pixel, planes, with_context};

const SIZE: [u32; 2] = [37, 262];
const WAVES: &str = "[0.6, 0.5, 0.3] * (1 + 0.3 * sin(u * v * 400)) + [u, 0, v] * 0.1";

#[test]
fn the_preview_of_blocks_has_the_pixels_of_the_file() {
    let waves = formula(WAVES);
    for format in [BlockFormat::Bc1, BlockFormat::Bc3, BlockFormat::Bc5, BlockFormat::Bc7] {
        let compression = Compression::named(format.name());
        let options = ExportOptions { size: Some(SIZE), compression, ..Default::default() };
        let mut file = Vec::new();
        with_context(|it| waves.write(OutputFormat::Dds, &options, it, &mut file)).unwrap();
        let read = InputFormat::Dds.decode(&file, waves.meaning()).unwrap().band(0..262);
        assert!(planes(&make(BlockCompress { format }, waves.clone()), SIZE) == read.planes);
    }
}

#[test]
fn the_preview_of_two_layers_loses_what_the_scores_say() {
    let waves = formula(WAVES);
    let scores =
        with_context(|it| waves.compare_compressions(&Score::FOR_COLOR, Some(SIZE), it)).unwrap();
    let variants = [DetailFormat::EightBits, DetailFormat::FourBits, DetailFormat::Bc1];
    for (variant, score) in variants.into_iter().zip(scores) {
        let (picture, color, detail) = make(TwoLayer { variant }, waves.clone());
        let joined = make(JoinLayers {}, (color, detail.clone()));
        let [wanted, picture, joined] =
            [&waves, &picture, &joined].map(|it| planes(it, SIZE).concat());
        assert!(picture == joined);
        let errors =
            wanted.iter().zip(&picture).map(|(a, b)| (a * 255.0).round() - (b * 255.0).round());
        let psnr = 10.0 * (255.0 * 255.0 / crate::mean(errors.map(|it| it * it))).log10();
        assert!(psnr > 30.0 && (f64::from(psnr) - score.psnr).abs() < 0.01, "{score:?}: {psnr}");
        if variant == DetailFormat::FourBits {
            let greys = grey(&detail, SIZE).into_iter().map(f32::to_bits);
            assert_eq!(std::collections::BTreeSet::from_iter(greys).len(), 16);
        }
    }
}

#[test]
fn joining_multiplies_the_colour_by_twice_the_detail() {
    let joined = make(JoinLayers {}, (formula("[0.2, 0.4, 0.8, 0.3]"), formula("0.75")));
    assert_close(&pixel(&joined), &[0.3, 0.6, 1.0, 0.3], 1e-6);
}
