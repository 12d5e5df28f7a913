import { nameText } from "../../src/report/deployment-name";

export const aName = (directory: string, ...files: string[]) => ({ directory, files });

/** The printed names of the deployments that a finding or a changed input has. */
export const namesIn = ({ deployments }) => deployments.map(nameText);
