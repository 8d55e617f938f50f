import { GamePage } from "../game-page.js";
import { Twenty48Face } from "./face.js";

new GamePage(Twenty48Face);
