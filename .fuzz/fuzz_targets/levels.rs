#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cakewalk::fuzzing::levels(bytes));
