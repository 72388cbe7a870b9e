//! The spellings under which the catalog may have a name that papers write inconsistently.

use crate::reference::transcript::complement_base;
use crate::{Location, NucleotideVariant, Origin, Position, Variant};

/// Returns the spellings of `variant` with the two alleles exchanged or on the other strand.
/// A position without a prefix may also lack its minus sign, or be off by one.
pub(super) fn list_other_spellings(variant: &Variant) -> Vec<Variant> {
    let mut spellings = Vec::new();
    match variant {
        Variant::Protein(protein) => {
            spellings.extend(protein.swap_residues().map(Variant::Protein))
        }
        Variant::Nucleotide(
            dna @ NucleotideVariant { location: Location::Point(position), .. },
        ) => {
            let Some((old, new)) = dna.get_substitution() else { return spellings };
            let (old_complement, new_complement) = (complement_base(old), complement_base(new));
            let alleles = [
                (old, new),
                (new, old),
                (old_complement, new_complement),
                (new_complement, old_complement),
            ];
            let mut push = |number, alleles: &[(char, char)]| {
                spellings.extend(alleles.iter().map(|&(old, new)| {
                    let position = Position { number, ..*position };
                    Variant::Nucleotide(NucleotideVariant::substitution(position, old, new))
                }));
            };
            push(position.number, &alleles[1..]);
            if dna.coordinates.is_none() && position.origin == Origin::Start && position.offset == 0
            {
                push(-position.number, &alleles);
                // Conventions differ on whether there is a base 0.
                if position.number < -1 {
                    push(position.number - 1, &alleles[..2]);
                    push(position.number + 1, &alleles[..2]);
                }
            }
        }
        _ => {}
    }
    spellings
}
