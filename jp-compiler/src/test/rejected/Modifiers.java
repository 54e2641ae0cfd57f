import jp.lang.RemoteClass;

class Modifiers {
    static replicated class Table {} // error: replicated
    static remote remote class Twice {} // error: repeated
    static remote @RemoteClass class Both {} // error: repeated
}
