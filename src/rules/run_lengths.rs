//! The run lengths of Sokoban's rows and routes: `3#` is `###`, and `2(rU)` is `rUrU`.

/// The text written out. Nothing, if a count or a bracket is left open, or it would pass `most` bytes.
pub fn expand_runs(text: &str, most: usize) -> Option<String> {
    // For each open bracket: where its text begins, and its count.
    let (mut out, mut open, mut count) = (String::new(), Vec::new(), None::<usize>);
    for symbol in text.chars() {
        if let Some(digit) = symbol.to_digit(10) {
            count = Some(count.unwrap_or(0).checked_mul(10)?.checked_add(digit as usize)?);
            continue;
        }
        let (start, times) = match (symbol, count.take()) {
            ('(', times) => {
                open.push((out.len(), times.unwrap_or(1)));
                continue;
            }
            (')', None) => open.pop()?,
            (')', Some(_)) | (_, Some(0)) => return None,
            (_, times) => {
                out.push(symbol);
                (out.len() - symbol.len_utf8(), times.unwrap_or(1))
            }
        };
        if times == 0 || (out.len() - start).checked_mul(times)?.checked_add(start)? > most {
            return None;
        } else if times > 1 {
            out += &out[start..].repeat(times - 1);
        }
    }
    (open.is_empty() && count.is_none()).then_some(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_brackets_are_written_out_within_the_limit() {
        let expanded = |text| expand_runs(text, 20);
        assert_eq!(expanded("3#-12$").unwrap(), "###-$$$$$$$$$$$$");
        assert_eq!(expanded("2(3(dr)R)").unwrap(), "drdrdrRdrdrdrR");
        for text in ["3", "#1", "2(u", "u)", "(u2)", "0u", "21u", "99999999999999999999999u"] {
            assert_eq!(expanded(text), None, "{text}");
        }
    }
}
