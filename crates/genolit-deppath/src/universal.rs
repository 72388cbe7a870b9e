//! Turns Universal Dependencies, whose heads are content words, into CRAFT's scheme.
//!
//! Each rewrite is set off by a construction that CRAFT lacks, so no one need name the scheme.

use crate::{Class, Role, Tree};

impl Tree {
    pub(crate) fn convert_universal(&mut self) {
        for word in 0..self.len() {
            if !matches!(self[word].role, Role::Adverb | Role::Marker) {
                continue;
            }
            self.nodes[word].role = match (self[word].role, self.lower(word)) {
                (Role::Adverb, "not" | "n't" | "never") => Role::Negation,
                (Role::Marker, "to") if self[word].head == Some(word + 1) => Role::Auxiliary,
                (role, _) => role,
            };
        }
        self.raise_all(Self::is_preposition, Self::raise_preposition);
        self.raise_all(|tree, word| tree[word].role == Role::Copula, Self::raise_copula);
    }

    /// Puts each head's first function word in that head's place.
    fn raise_all(&mut self, is_due: fn(&Self, usize) -> bool, raise: fn(&mut Self, usize, usize)) {
        if !(0..self.len()).any(|word| is_due(self, word)) {
            return;
        }
        // From the top down, a word has its final head before its own function word is raised.
        for position in 0..self.len() {
            let head = self.top_down()[position];
            let is_own = |word: usize| self[word].head == Some(head) && is_due(self, word);
            if let Some(word) = self.children(head).iter().copied().find(|&word| is_own(word)) {
                raise(self, word, head);
            }
        }
        self.index();
    }

    fn is_preposition(&self, word: usize) -> bool {
        let Some(head) = self[word].head.filter(|&head| word < head) else { return false };
        match self[word].role {
            Role::Case => true,
            Role::Marker => {
                self[head].tag == "VBG"
                    && matches!(self.lower(word), "by" | "in" | "for" | "of" | "on" | "without")
                    && self.subject(head).is_none()
            }
            _ => false,
        }
    }

    fn raise_preposition(&mut self, preposition: usize, object: usize) {
        let is_predicate = self.child(object, Role::Copula).is_some();
        let role = match self[object].role {
            role if is_predicate => role,
            role @ (Role::Root | Role::Conjunct) => role,
            _ => Role::Preposition,
        };
        let is_clause = self[preposition].role == Role::Marker;
        let object_role =
            if is_clause { Role::PrepositionComplement } else { Role::PrepositionObject };
        self.swap(preposition, role, object, object_role, |tree, child| {
            let has_own_preposition = || tree.child(child, Role::Case).is_some();
            child < preposition || tree[child].role == Role::Conjunct && has_own_preposition()
        });
    }

    fn raise_copula(&mut self, copula: usize, predicate: usize) {
        let role = match self[predicate].class {
            Class::Adjective => Role::AdjectiveComplement,
            Class::Preposition => Role::Preposition,
            Class::Verb => Role::Complement,
            _ => Role::Attribute,
        };
        let end = self.len() - 1;
        self.swap(copula, self[predicate].role, predicate, role, |tree, child| {
            match tree[child].role {
                Role::Negation | Role::AdverbialClause | Role::Parataxis => true,
                Role::Conjunct => tree[child].class == Class::Verb || tree.subject(child).is_some(),
                role => child < copula || child == end && role == Role::Punctuation,
            }
        });
    }

    /// Makes `raised` the head of its former head `lowered`, and of the dependents that `follow`.
    fn swap(
        &mut self,
        raised: usize,
        raised_role: Role,
        lowered: usize,
        lowered_role: Role,
        follows: impl Fn(&Self, usize) -> bool,
    ) {
        for position in 0..self.children(lowered).len() {
            let child = self.children(lowered)[position];
            if child != raised && follows(self, child) {
                self.nodes[child].head = Some(raised);
            }
        }
        (self.nodes[raised].head, self.nodes[raised].role) = (self[lowered].head, raised_role);
        (self.nodes[lowered].head, self.nodes[lowered].role) = (Some(raised), lowered_role);
    }
}
