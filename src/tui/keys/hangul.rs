//! With a Korean input method on, letter keys arrive as Hangul. This gives the keys back, by the
//! standard two-set layout.

/// The keys for U+3131 to U+3163.
const JAMO: &str = "r R rt s sw sg e E f fr fa fq ft fx fv fg a q Q qt t T d w W c z x v g \
                    k o i O j p u P h hk ho hl y n nj np nl b m ml l";
const CONSONANTS: usize = 30;

/// The keys that were pressed to type `c`, if it is a jamo or a syllable.
pub fn keys(c: char) -> Option<String> {
    let jamo = || JAMO.split(' ');
    match c {
        'ㄱ'..='ㅣ' => jamo().nth(c as usize - 'ㄱ' as usize).map(String::from),
        '가'..='힣' => {
            let index = c as usize - '가' as usize;
            let consonants = || jamo().take(CONSONANTS);
            let initial = consonants().filter(|keys| keys.len() == 1).nth(index / (21 * 28))?;
            let vowel = jamo().nth(CONSONANTS + index / 28 % 21)?;
            let mut finals =
                [""].into_iter().chain(consonants().filter(|keys| !["E", "Q", "W"].contains(keys)));
            Some([initial, vowel, finals.nth(index % 28)?].concat())
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn jamo_and_syllables_give_their_keys() {
        let keys: Vec<_> = "ㅈㅁㄴㅇㅉㅗㅓㅏㅣ한닭왜힣".chars().filter_map(super::keys).collect();
        assert_eq!(
            keys,
            ["w", "a", "s", "d", "W", "h", "j", "k", "l", "gks", "ekfr", "dho", "glg"]
        );
        assert_eq!(super::keys('w'), None);
    }
}
