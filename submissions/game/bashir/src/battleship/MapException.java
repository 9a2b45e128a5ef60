package battleship;

class MapException extends Exception {
    MapException(String reason) { super("ERROR - " + reason); }
}
