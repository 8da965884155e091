// Writes the JSON Schema with which editors complete a configuration.
import { writeFileSync } from 'node:fs';
import * as z from 'zod';
import { fileSchema } from '../config/schema.ts';
import { shippedFile } from '../config/shipped.ts';

const schema = { ...z.toJSONSchema(fileSchema, { io: 'input', target: 'draft-7' }), title: 'vpcab configuration' };
writeFileSync(shippedFile('cabinet.schema.json'), `${JSON.stringify(schema, null, 2)}\n`);
