remote class Unterminated {
    String text = "no end; // error: unclosed string
}
