import { GamePage } from "../game/game-page.js";
import { Twenty48Face } from "../seat/2048/face.js";

new GamePage(Twenty48Face);
